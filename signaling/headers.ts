import type { IncomingMessage } from 'node:http'

const ALWAYS = {
  'Content-Security-Policy': [
    "default-src 'self'",
    // Menus and popovers are placed through style attributes.
    "style-src 'self' 'unsafe-inline'",
    // The PDF reader decodes some images with WebAssembly.
    "script-src 'self' 'wasm-unsafe-eval'",
    "font-src 'self' data:",
    "img-src 'self' blob: data:",
    "connect-src 'self' blob: data:",
    // A kiosk on an iPad makes its own manifest, which holds its link.
    "manifest-src 'self' blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'self'",
  ].join('; '),
  'X-Content-Type-Options': 'nosniff',
  'X-Frame-Options': 'SAMEORIGIN',
  'Referrer-Policy': 'no-referrer',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Permissions-Policy': 'camera=(), microphone=(), geolocation=(), payment=(), usb=()',
}

export function securityHeadersFor({ socket, headers }: IncomingMessage): Record<string, string> {
  if (!('encrypted' in socket) && headers['x-forwarded-proto'] !== 'https') return ALWAYS
  return {
    ...ALWAYS,
    // On plain http a browser ignores this one, with an error in its console.
    'Cross-Origin-Opener-Policy': 'same-origin',
    // This binds every port of a name, so a server on a port of its own leaves it to the main one.
    ...(!/:\d+$/.test(headers.host ?? '') && { 'Strict-Transport-Security': 'max-age=15552000' }),
  }
}
