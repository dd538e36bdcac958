import { createPrivateKey, X509Certificate } from 'node:crypto'
import { readFileSync, watchFile } from 'node:fs'
import type { Server } from 'node:https'
import { createSecureContext } from 'node:tls'

export interface TlsFiles {
  readonly tlsCert: string
  readonly tlsKey: string
}

function read(flag: string, path: string): Buffer {
  try {
    return readFileSync(path)
  } catch (cause) {
    throw new Error(`${flag} ${path} cannot be read (${(cause as NodeJS.ErrnoException).code}).`, { cause })
  }
}

/** Throws a message for the operator. */
export function readCertificate({ tlsCert, tlsKey }: TlsFiles): { cert: Buffer; key: Buffer } {
  const pair = { cert: read('--tls-cert', tlsCert), key: read('--tls-key', tlsKey) }
  try {
    createSecureContext(pair)
    // OpenSSL takes a key of another type than the certificate's, and then fails every handshake.
    if (!new X509Certificate(pair.cert).checkPrivateKey(createPrivateKey(pair.key)))
      throw new Error('they differ')
    return pair
  } catch (cause) {
    throw new Error(
      `${tlsCert} and ${tlsKey} are not a PEM certificate and its unencrypted key (${(cause as Error).message}).`,
      { cause },
    )
  }
}

/** Serves a renewed certificate without a restart. */
export function followRenewals(server: Server, files: TlsFiles, warn: (message: string) => void): void {
  function reload(): void {
    try {
      server.setSecureContext(readCertificate(files))
    } catch (error) {
      warn(`${(error as Error).message} The earlier certificate stays in use.`)
    }
  }
  // Polling follows the symbolic links that certbot swaps, which change events do not.
  for (const path of [files.tlsCert, files.tlsKey])
    watchFile(path, { interval: 1000, persistent: false }, reload)
}
