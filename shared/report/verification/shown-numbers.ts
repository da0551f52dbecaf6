// Reads the numbers in a page's text, independently of how many digits a release prints.
const NUMBER_PATTERN = /[-−]?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?/g;

export const findNumberTexts = (text: string): string[] => text.match(NUMBER_PATTERN) ?? [];

export const maskNumbers = (text: string): string => text.replace(NUMBER_PATTERN, '#');

export const parseNumberText = (text: string): number => Number(text.replace('−', '-').replaceAll(',', ''));

/** True if `numberText` is `value` rounded to the digits that it has, with an error of at most `maxError`. */
export function isRoundingOf(numberText: string, value: number, maxError = Infinity): boolean {
  const [mantissa, exponent = '0'] = numberText.split('e');
  const halfUnit = 10 ** (Number(exponent) - (mantissa.split('.')[1]?.length ?? 0)) / 2;
  const error = Math.abs(parseNumberText(numberText) - value);
  return error <= Math.min(halfUnit, maxError) * (1 + 1e-6) + 1e-12 * Math.abs(value);
}
