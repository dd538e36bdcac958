import { defineConfig } from '@playwright/test'
import { launchOptions } from './test/browser/support/chromium'

export default defineConfig({
  projects: [
    { name: 'browser', testDir: 'test/browser' },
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
