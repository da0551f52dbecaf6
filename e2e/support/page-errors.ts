import type { Page } from '@playwright/test';

const LOCAL_URL_PATTERN = /^(app:|data:|blob:|about:|http:\/\/(\w+\.localhost|127\.0\.0\.1):)/;

/**
 * Appends to `pageErrors` every uncaught exception, console error (which includes CSP violations) and
 * external request of `page`.
 */
export async function collectPageErrors(page: Page, pageErrors: string[]): Promise<void> {
  page.on('pageerror', (error) => pageErrors.push(`Uncaught: ${error.stack ?? error.message}`));
  page.on('console', (message) => {
    if (message.type() === 'error') pageErrors.push(`Logged: ${message.text()} (${message.location().url})`);
  });
  page.on('request', (request) => {
    if (!LOCAL_URL_PATTERN.test(request.url())) pageErrors.push(`External request: ${request.url()}`);
  });
}
