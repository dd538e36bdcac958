import { join } from 'node:path'
import { expect } from 'vitest'
import { Machine } from './machine'

/** A switch. It leads nowhere but to the machines that are plugged into it. */
export class Lan {
  private readonly hub = new Machine()
  private readonly ports = new Map<Machine, string>()

  constructor(private readonly options: { multicast?: boolean; gateway?: string } = {}) {
    this.hub.ip('link add name switch up type bridge mcast_snooping 0')
  }

  plug(address: string, machine = new Machine(), device = 'eth0'): Machine {
    const { multicast = true, gateway } = this.options
    const port = `port${this.ports.size}`
    this.ports.set(machine, port)
    this.hub.ip(
      `link add name ${port} up master switch type veth peer name ${device} netns ${machine.namespace}`,
    )
    if (!multicast) this.hub.ip(`link set dev ${port} type bridge_slave mcast_flood off`)
    machine.takeAddress(address, gateway === address ? undefined : gateway, device)
    return machine
  }

  /** As Wi-Fi client isolation does: these reach every machine but each other. */
  isolate(...machines: Machine[]): void {
    for (const machine of machines)
      this.hub.ip(`link set dev ${this.ports.get(machine)} type bridge_slave isolated on`)
  }

  /** Delays and loses packets, each way, on one machine's cable. Not every kernel has netem, so VDE does it. */
  async impair(machine: Machine, milliseconds: number, lossPercent: number): Promise<void> {
    const { hub } = this
    const socket = join(hub.folder, 'vde')
    hub.ip('link add name cable up type bridge')
    for (const [tap, bridge] of [
      ['near', 'cable'],
      ['far', 'switch'],
    ]) {
      hub.ip(`tuntap add dev ${tap} mode tap`)
      hub.ip(`link set ${tap} up master ${bridge}`)
    }
    hub.ip(`link set ${this.ports.get(machine)} master cable`)
    const hasCarrier = (tap: string) =>
      expect.poll(() => hub.call('ip', 'link', 'show', tap)).toContain('LOWER_UP')
    hub.start('vde_switch', '--hub', '--tap', 'near', '--sock', socket)
    await hasCarrier('near')
    await expect.poll(() => hub.call('ls', hub.folder, '-R')).toContain('ctl')
    hub.start(
      'wirefilter',
      '-v',
      `${socket}:tap://far`,
      '-d',
      String(milliseconds),
      '-l',
      String(lossPercent),
    )
    await hasCarrier('far')
  }

  /**
   * A home router on this network, and one machine behind it. An `easy` NAT keeps a machine's port whoever it talks
   * to, and a `strict` one gives each conversation a port at random.
   */
  plugHome(
    publicAddress: string,
    prefix: string,
    nat: 'easy' | 'strict',
  ): { router: Machine; machine: Machine } {
    const router = this.plug(publicAddress)
    const home = new Lan({ gateway: `${prefix}.1` })
    home.plug(`${prefix}.1`, router, 'eth1')
    router.call('sh', '-c', 'echo 1 > /proc/sys/net/ipv4/ip_forward')
    const rule = `oif eth0 masquerade ${nat === 'strict' ? 'fully-random' : ''}`
    router.call('nft', `table ip nat { chain out { type nat hook postrouting priority 100; ${rule}; }; }`)
    router.drop('iif eth0')
    return { router, machine: home.plug(`${prefix}.2`) }
  }
}

/** Machines on a switch, with no way out. */
export function lanOf(
  addresses: readonly string[],
  options?: ConstructorParameters<typeof Lan>[0],
): Machine[] {
  const lan = new Lan(options)
  return addresses.map((address) => lan.plug(address))
}
