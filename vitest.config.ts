import { defineConfig } from 'vitest/config'

const testTimeout = 60_000

export default defineConfig({
  test: {
    // The network tests spend most of their time waiting, so even two cores keep three busy.
    maxWorkers: 3,
    projects: [
      {
        test: {
          name: 'source',
          include: ['test/{unit,simulation}/**/*.test.ts'],
          setupFiles: 'test/support/text-parts.ts',
          testTimeout,
        },
      },
      {
        test: {
          name: 'built',
          include: ['test/{server,network}/**/*.test.ts'],
          globalSetup: 'test/support/build.ts',
          testTimeout,
          expect: { poll: { timeout: 30_000 } },
        },
      },
    ],
  },
})
