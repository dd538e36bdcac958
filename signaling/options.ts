import { hostname } from 'node:os'
import { Command, InvalidArgumentError, Option } from 'commander'
import proxyaddr from 'proxy-addr'
import manifest from '../package.json'
import { DEFAULT_SETTINGS } from './gateway/ports'
import { faultOfIceUrl } from './ice-url'
import { BOARD_COMMANDS } from './platform/board-commands'
import { LIMITS } from './protocol/limits'
import { RELAY_MODES, type RelayMode } from './protocol/messages'
import { needsCredentials } from './turn'

export interface Options {
  readonly port: number
  readonly host?: string
  readonly publicUrl?: string
  /** With its `.local`; empty for none. */
  readonly localName: string
  readonly relay: RelayMode
  readonly leaseSeconds: number
  readonly lingerMinutes: number
  readonly maxLingerMb: number
  readonly iceServer: readonly string[]
  readonly turnSecret?: string
  readonly accessCode?: string
  readonly tlsCert?: string
  readonly tlsKey?: string
  readonly trustProxy: readonly string[]
  readonly maxConnections: number
  readonly maxPerAddress: number
  readonly maxRooms: number
  readonly maxBufferMb: number
  readonly metricsFrom: 'loopback' | 'anywhere'
  readonly logLevel: string
}

export interface Invocation extends Options {
  /** Present for `meshboard doctor`. */
  readonly doctor?: { readonly address?: string }
}

/** Timers overflow at about 24 days. */
const MAX_SECONDS = 24 * 24 * 60 * 60

function wholeNumberUpTo(max: number, min = 0): (value: string) => number {
  return (value) => {
    if (!/^\d+$/.test(value) || Number(value) > max || Number(value) < min)
      throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`)
    return Number(value)
  }
}

function address(value: string): string {
  // Node would take an empty one for all interfaces.
  if (value.trim() === '') throw new InvalidArgumentError('Give an address, such as 127.0.0.1.')
  return value
}

function webAddress(value: string): string {
  const url = /^https?:\/\//i.test(value) && URL.canParse(value) ? new URL(value) : null
  if (!url) throw new InvalidArgumentError('Give a full address, such as https://board.example.org/.')
  return url.origin + url.pathname.replace(/\/?$/, '/')
}

/** Each machine has a name of its own, since whoever answers to a name can read the boards stored under it. */
export function defaultLocalName(machine: string): string {
  const words =
    machine
      .toLowerCase()
      .split('.')[0]
      ?.slice(0, 40)
      .match(/[a-z\d]+/g) ?? []
  return `${['meshboard', ...words].join('-')}.local`
}

function localName(value: string): string {
  const label = value.toLowerCase().replace(/\.local\.?$/, '')
  if (/^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/.test(label)) return label === 'none' ? '' : `${label}.local`
  throw new InvalidArgumentError('Give one word of letters, digits and hyphens, or none.')
}

function iceServers(value: string, earlier: readonly string[]): string[] {
  const urls = value.split(',').map((url) => url.trim())
  const fault = urls.map(faultOfIceUrl).find(Boolean)
  if (fault) throw new InvalidArgumentError(fault)
  return [...earlier, ...urls]
}

function accessCode(value: string): string {
  // An empty one, from a variable that a script forgot to set, must not leave the server open.
  if (value.trim() !== '' && value.length <= LIMITS.accessCodeLength) return value
  throw new InvalidArgumentError(`Give from 1 to ${LIMITS.accessCodeLength} characters.`)
}

function filePath(value: string): string {
  if (value === '') throw new InvalidArgumentError('Give the path of a PEM file.')
  return value
}

function proxies(value: string): string[] {
  const list = value === 'none' ? [] : value.split(',').map((each) => each.trim())
  try {
    proxyaddr.compile([...list])
    return list
  } catch {
    throw new InvalidArgumentError(
      'Give addresses or ranges such as 10.0.0.0/8, loopback, uniquelocal, or none.',
    )
  }
}

const cap = (flags: string, meaning: string, usual: number, min = 1): Option =>
  new Option(flags, meaning).default(usual).argParser(wholeNumberUpTo(1_000_000, min))

/** Reads flags and the environment. For `--help`, `--version` or a mistake it prints and exits. */
export function readOptions(argv: readonly string[]): Invocation {
  const options = [
    new Option('--port <number>', 'port for the app, the socket and STUN')
      .default(4444)
      .argParser(wholeNumberUpTo(65_535)),
    new Option('--host <address>', 'address to listen on (default: all interfaces)').argParser(address),
    new Option('--public-url <url>', 'the address that shared links should have').argParser(webAddress),
    new Option('--local-name <name>', 'the name to announce on a LAN, or none')
      .default(defaultLocalName(hostname()))
      .argParser(localName),
    new Option('--relay <mode>', 'when the server carries content')
      .choices(RELAY_MODES)
      .default(DEFAULT_SETTINGS.relay),
    new Option('--lease-seconds <number>', 'how long a lease lasts; 0 is for ever')
      .default(DEFAULT_SETTINGS.leaseSeconds)
      .argParser(wholeNumberUpTo(MAX_SECONDS)),
    new Option(
      '--linger-minutes <number>',
      'hold a shared board, sealed, this long after a visit; 0 holds none',
    )
      .default(DEFAULT_SETTINGS.lingerMinutes)
      .argParser(wholeNumberUpTo(MAX_SECONDS / 60)),
    new Option('--ice-server <url>', 'another STUN or TURN server; repeats')
      .default([], 'none')
      .argParser(iceServers),
    new Option('--turn-secret <secret>', 'shared with the TURN servers that are given without a password'),
    new Option('--access-code <code>', 'needed to start a board here, but not to open a link').argParser(
      accessCode,
    ),
    new Option('--tls-cert <file>', 'serve https with this certificate chain').argParser(filePath),
    new Option('--tls-key <file>', 'the certificate’s private key').argParser(filePath),
    new Option('--trust-proxy <addresses>', 'proxies whose X-Forwarded-For is believed')
      .default(['loopback'], 'loopback')
      .argParser(proxies),
    cap('--max-connections <number>', 'open sockets in all', 10_000),
    cap('--max-per-address <number>', 'open sockets from one address', 1000),
    cap('--max-rooms <number>', 'rooms with a member', DEFAULT_SETTINGS.maxRooms),
    cap('--max-buffer-mb <number>', 'memory for relay logs and socket buffers', 256, 16),
    cap('--max-linger-mb <number>', 'memory for the boards that are held', DEFAULT_SETTINGS.maxLingerMb),
    new Option('--metrics-from <where>', 'who may read /metrics')
      .choices(['loopback', 'anywhere'])
      .default('loopback'),
    new Option('--log-level <level>', 'warn keeps only refusals and faults')
      .choices(['info', 'warn', 'silent'])
      .default('info'),
  ]
  const program = new Command('meshboard')
    .description(manifest.description)
    .version(manifest.version, '--version')
    .showHelpAfterError('Run with --help to see the flags.')
    .allowExcessArguments()
    .action((_, { args }: Command) => {
      // The word is not repeated, since it may be a link.
      const names = ['doctor', ...Object.keys(BOARD_COMMANDS)].join(', ')
      if (args.length > 0) program.error(`error: there is no such command. The commands are ${names}.`)
    })
  let doctor: Invocation['doctor']
  program
    .command('doctor')
    .allowExcessArguments(false)
    .description('check a running server, and say what to do about each problem')
    .argument('[url]', 'its address (default: the one that the flags describe)', webAddress)
    .action((address?: string) => void (doctor = { address }))
  for (const [name, description] of Object.entries(BOARD_COMMANDS)) {
    // The `meshboard` command hands these to app/node before it loads the server, if the name comes first.
    program
      .command(name)
      .description(description)
      .helpOption(false)
      .allowUnknownOption()
      .allowExcessArguments()
      .action(() => program.error(`error: “${name}” must come first, as in “meshboard ${name} --help”.`))
  }
  for (const option of options) {
    const variable = `MESHBOARD_${option.name().replaceAll('-', '_').toUpperCase()}`
    // An empty variable, as a template leaves it, counts as unset, unless that would leave the server open.
    const isUnset = process.env[variable] === '' && option.name() !== 'access-code'
    program.addOption(isUnset ? option : option.env(variable))
  }
  const chosen = program.parse(argv).opts<Options>()
  if (chosen.iceServer.some(needsCredentials) !== !!chosen.turnSecret) {
    program.error(
      'error: give --ice-server turn:HOST:PORT together with --turn-secret, or turn:USER:PASSWORD@HOST:PORT without it.',
    )
  }
  if (!chosen.tlsCert !== !chosen.tlsKey) program.error('error: give --tls-cert and --tls-key together.')
  return { ...chosen, doctor }
}
