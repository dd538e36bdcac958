import { defineConfig } from '@playwright/test'
import { launchOptions } from './test/browser/support/chromium'

export default defineConfig({
  testDir: 'test/browser',
  globalSetup: './test/support/build.ts',
  fullyParallel: true,
  forbidOnly: !!process.env.CI,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: { launchOptions: launchOptions(), locale: 'en-US', actionTimeout: 30_000 },
})
