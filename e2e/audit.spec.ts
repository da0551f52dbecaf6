import { HTML_PAYLOAD } from './support/constants';
import { expect, test } from './support/fixture';

const RULE_BASE_TEXT = `input Moisture from 0 to 60 unit "%"
  Dry = trapezoid(0, 0, 10, 18)
  Wet = trapezoid(22, 30, 60, 60)
input "${HTML_PAYLOAD}" one of Clay, "<b>Loam</b>"
output Water from 0 to 40 unit "mm"
  Little = triangle(0, 5, 10)
  Plenty = triangle(30, 35, 40)

rule dry: if Moisture is Dry then Water is Plenty
rule wet: if Moisture is Wet then Water is Little
rule "<i>clay</i>": if Moisture is Dry and "${HTML_PAYLOAD}" is Clay then Water is Little   # holds water
rule again: if Moisture is Wet then Water is Little

case "${HTML_PAYLOAD}": given Moisture = 50
  expect Water is Plenty
`;

test('each audit finding links to its source lines, its observation and its quick fix', async ({ app }) => {
  const { page } = app;
  const statusBar = page.getByLabel('Status', { exact: true });
  const getFindingGroup = (name: string) => page.getByRole('region', { name, exact: true });
  await app.setText(RULE_BASE_TEXT);
  await expect(statusBar).toContainText('rules cover 93%');
  await statusBar.getByRole('button', { name: '1 conflict' }).click();

  await expect(getFindingGroup('Conflicts')).toContainText(
    `both hold at Moisture = 5 %, ${HTML_PAYLOAD} = Clay`,
  );
  await expect(getFindingGroup('Failed cases')).toContainText(`Case “${HTML_PAYLOAD}” fails`);
  await expect(getFindingGroup('What to write next')).toContainText('Moisture 18 to 22 %');
  await expect(page.locator('.audit-view').locator('img, b, i')).toHaveCount(0);
  await app.expectAccessible('the audit');

  await getFindingGroup('Conflicts').getByRole('button', { name: 'Line 11' }).click();
  await expect(page.locator('.monaco-editor .active-line-number')).toHaveText('11');
  await getFindingGroup('Conflicts').getByRole('button', { name: 'Try' }).click();
  await expect(page.getByRole('textbox', { name: 'Moisture' })).toHaveValue('5');
  await app.showView('Audit');

  await getFindingGroup('Conflicts').getByRole('button', { name: 'Let rule <i>clay</i> win' }).click();
  await expect.poll(() => app.getText()).toContain('Water is Little priority 1   # holds water');
  await expect(statusBar).toContainText('0 conflicts');
  await page.getByRole('button', { name: 'Remove rule again' }).click();
  await expect(getFindingGroup('Redundant rules')).toHaveCount(0);

  const originalText = await app.getText();
  await page.getByRole('button', { name: 'Draft a rule' }).click();
  await expect.poll(() => app.getText()).toContain('if Moisture is "about 20"');
  await expect(statusBar).toContainText('rules cover 100%');
  await app.clickMenuItem('Edit', 'Undo');
  await expect.poll(() => app.getText()).toBe(originalText);

  await app.typeAtEnd('\nif ');
  await expect(page.getByRole('button', { name: 'Draft a rule' })).toBeDisabled();
});

test('the map shows values and statuses, and sends a point to Try by pointer or keyboard', async ({
  app,
}) => {
  const { page } = app;
  const plotArea = page.getByRole('application', { name: 'Points of the map' });
  const readout = page.locator('.map-view').getByRole('status');
  const moistureField = page.getByRole('textbox', { name: 'Moisture' });
  const getPointerOptions = async (x: number, y: number) => {
    const { width, height } = (await plotArea.boundingBox())!;
    return { position: { x: x * width, y: (1 - y) * height } };
  };
  await app.setText(RULE_BASE_TEXT);
  await app.showView('Map');
  await expect(page.getByRole('heading', { name: `Water by Moisture and ${HTML_PAYLOAD}` })).toBeVisible();
  await expect(page.getByRole('group', { name: 'Legend' })).toContainText('Interpolated 20%');

  await plotArea.hover(await getPointerOptions(0.1, 0.75));
  await expect(readout).toContainText(`${HTML_PAYLOAD} = <b>Loam</b>35 mmMatched`);
  await expect(page.locator('.map-view').locator('img, b, i')).toHaveCount(0);
  await app.expectAccessible('the map');

  await plotArea.click(await getPointerOptions(0.335, 0.75));
  await expect(moistureField).toHaveValue(/^(19\.\d+|20(\.\d+)?)$/);
  await app.showView('Map');
  await page.mouse.move(0, 0);
  await plotArea.focus();
  await expect(readout).toContainText(/mmlikely [\d.]+ to [\d.]+ mmInterpolated/);
  for (const key of [...Array<string>(5).fill('ArrowRight'), 'ArrowDown']) await page.keyboard.press(key);
  await expect(readout).toContainText('Clay5 mmMatched');
  await page.keyboard.press('Enter');
  await expect(moistureField).toHaveValue(/^2[78]/);

  await app.showView('Map');
  await page.getByLabel('Input up').selectOption({ label: 'nothing' });
  await expect(page.getByText(`Held as in Try: ${HTML_PAYLOAD} = Clay`)).toBeVisible();
  await app.setText(
    'input X from 0 to 10 output Z one of Low, High if X < 4 then Z is Low if X > 6 then Z is High',
  );
  await expect(plotArea).toHaveText('LowHigh');
  await expect(page.getByRole('group', { name: 'Legend' })).toContainText('Undecided 20%');
});

const KILN_TEXT = `input Thickness from 0 to 40 unit "mm" terms Thin, Slim, Medium, Thick, Massive
input Damp from 0 to 20 unit "%" terms Dry, Leathery, Wet
output Drying from 0 to 100 unit "h"

rule tile: if Thickness is Thin and Damp is Dry then Drying = 5
rule bowl: if Thickness is Medium and Damp is Dry then Drying = 20
rule brick: if Thickness is Massive and Damp is Dry then Drying = 45
rule urn: if Thickness is Massive and Damp is Wet then Drying = 90
`;

test('the audit offers continuous for a jump of the method, and declares a direction with one click', async ({
  app,
}) => {
  const { page } = app;
  const getFindingGroup = (name: string) => page.getByRole('region', { name, exact: true });
  await app.setText(`set interpolation = directed\n${KILN_TEXT}`);
  await app.showView('Audit');
  await expect(getFindingGroup('Jumps')).toContainText('The “directed” method causes this');
  await app.saveScreenshots('audit-method');
  await page.getByRole('button', { name: 'Use continuous' }).first().click();
  await expect(getFindingGroup('Jumps')).toHaveCount(0);

  const undeclaredText = await app.getText();
  await expect(getFindingGroup('Directions to declare')).toContainText('expect Drying rises with Thickness');
  await app.expectAccessible('the suggested directions');
  await app.saveScreenshots('audit-directions');
  await page.getByRole('button', { name: 'Declare it' }).click();
  await expect.poll(() => app.getText()).toBe(`${undeclaredText}\nexpect Drying rises with Thickness\n`);
  await expect(page.getByRole('button', { name: 'Declare it' })).toHaveCount(0);
  await app.clickMenuItem('Edit', 'Undo');
  await expect.poll(() => app.getText()).toBe(undeclaredText);

  await app.typeAtEnd('expect Drying falls with Damp');
  await expect(getFindingGroup('Against an expected direction')).toContainText(
    'Rules brick and urn contradict that',
  );
});

test('the map colours by the width of the interval, under continuous only', async ({ app }) => {
  const { page } = app;
  const legend = page.getByRole('group', { name: 'Legend' });
  const colourSelect = page.getByLabel('Colour', { exact: true });
  const getPixels = () =>
    page.locator('.heat-map canvas').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  await app.setText(KILN_TEXT);
  await app.showView('Map');
  await expect(legend).toContainText('Drying (h)');
  const valuePixels = await getPixels();
  await colourSelect.selectOption({ label: 'Colour by uncertainty' });
  await expect(legend).toContainText('Width of the likely range (h)');
  await expect.poll(getPixels).not.toBe(valuePixels);
  await page.getByRole('application', { name: 'Points of the map' }).hover();
  await expect(page.locator('.map-view').getByRole('status')).toContainText('likely');
  await app.saveScreenshots('map-width');

  await app.setText(`set interpolation = directed\n${KILN_TEXT}`);
  await expect(colourSelect).toHaveCount(0);
  await expect(legend).toContainText('Drying (h)');
});
