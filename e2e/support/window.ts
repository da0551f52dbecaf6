import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { expect, test, type Page } from '@playwright/test';

const ACTION_TIMEOUT_MS = 40_000;
/**
 * The axe rules that depend on colour. Only these are rerun in the dark scheme, where nothing else differs.
 */
const AXE_COLOUR_RULES = ['color-contrast', 'link-in-text-block'];
const COLOUR_SCHEMES = ['light', 'dark'] as const;

/** Page object for the renderer, shared by the desktop and browser hosts. */
export class LacunaWindow {
  constructor(readonly page: Page) {
    page.setDefaultTimeout(ACTION_TIMEOUT_MS);
  }

  /** Waits until the first document is shown. */
  async waitUntilReady(): Promise<void> {
    await this.page.locator('html[data-launched]').waitFor({ state: 'attached' });
  }

  /** Loads `text` as if it had just been opened from a file. */
  async setText(text: string): Promise<void> {
    await this.page.evaluate(`${DOCUMENT_STORE_EXPRESSION}.loadText(${JSON.stringify(text)}, 'test.frb')`);
  }

  /** Returns the document text. Edits made by a view are asynchronous, so assert on it with `expect.poll`. */
  getText(): Promise<string> {
    return this.page.evaluate(`${DOCUMENT_STORE_EXPRESSION}.text`);
  }

  /** Types at the end of the text, key by key. */
  async typeAtEnd(text: string): Promise<void> {
    await this.page.locator('.monaco-editor .view-lines').first().click();
    await this.page.keyboard.press(process.platform === 'darwin' ? 'Meta+ArrowDown' : 'Control+End');
    await this.page.keyboard.type(text);
  }

  /** Clicks the button `name` in the open in-page dialog. */
  async clickDialogButton(name: string): Promise<void> {
    await this.page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
  }

  async showView(name: string): Promise<void> {
    await this.page.getByRole('tab', { name, exact: true }).click();
  }

  /**
   * Calls `callback` in each colour scheme once fonts and finite animations have settled, then restores the
   * light scheme.
   */
  private async forEachColourScheme(callback: (scheme: string) => Promise<unknown>): Promise<void> {
    for (const colorScheme of COLOUR_SCHEMES) {
      await this.page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await this.page.evaluate(async () => {
        await document.fonts.ready;
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
        const finiteAnimations = document
          .getAnimations()
          .filter((animation) => animation.effect?.getComputedTiming().endTime !== Infinity);
        await Promise.allSettled(finiteAnimations.map((animation) => animation.finished));
      });
      await callback(colorScheme);
    }
    await this.page.emulateMedia({ colorScheme: 'light' });
  }

  /** Saves `name`-light.png and `name`-dark.png in $SCREENSHOTS, or else in the test's output directory. */
  async saveScreenshots(name: string, size?: { width: number; height: number }): Promise<void> {
    if (size) await this.page.setViewportSize(size);
    const outputDirectory = process.env.SCREENSHOTS ?? test.info().outputDir;
    await this.forEachColourScheme((scheme) =>
      this.page.screenshot({ path: join(outputDirectory, `${name}-${scheme}.png`) }),
    );
  }

  /**
   * Soft-asserts that axe reports no serious or critical violation in either colour scheme. `description`
   * labels the failure.
   */
  async expectAccessible(description: string): Promise<void> {
    await this.forEachColourScheme(async (scheme) => {
      // axe's default mode opens a second page, which Electron doesn't allow.
      const axe = new AxeBuilder({ page: this.page })
        .setLegacyMode()
        .options({ resultTypes: ['violations'] });
      const { violations } = await (scheme === 'light' ? axe : axe.withRules(AXE_COLOUR_RULES)).analyze();
      const seriousViolations = violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
      expect.soft(seriousViolations, `${description}, in ${scheme}`).toEqual([]);
    });
  }
}

const DOCUMENT_STORE_EXPRESSION = `document.querySelector('[data-v-app]').__vue_app__.config.globalProperties.$pinia._s.get('document')`;
