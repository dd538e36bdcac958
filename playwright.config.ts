import { defineConfig } from '@playwright/test'
import { launchOptions } from './test/browser/support/chromium'

export default defineConfig({
  projects: [
    // The shell is Chromium without its own windows and bars, which take a sixth of the tests' time.
    {
      name: 'browser',
      testDir: 'test/browser',
      use: { launchOptions: launchOptions(['chromium-headless-shell']) },
    },
    { name: 'bench', testDir: 'test/bench' },
  ],
  globalSetup: './test/support/build.ts',
  fullyParallel: true,
  // A test spends much of its time waiting, so even two cores keep two busy.
  workers: 2,
  forbidOnly: !!process.env.CI,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: { launchOptions: launchOptions(), locale: 'en-US', actionTimeout: 30_000 },
})
