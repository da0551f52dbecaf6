import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/support/global-setup.ts',
  forbidOnly: !!process.env.CI,
  // A failure waits out its timeout, so a broken build would otherwise take an hour to say so.
  maxFailures: process.env.CI ? 5 : 0,
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: process.env.CI ? 'dot' : 'list',
});
