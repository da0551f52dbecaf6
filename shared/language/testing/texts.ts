import { expect } from 'vitest';
import type { RuleBase } from '../../rule-base';
import { readRuleBase } from '../read';

export const DECLARATIONS = `input Moisture from 0 to 60 unit "%"
  Dry   = trapezoid(0, 0, 10, 18)
  Moist = triangle(22, 30, 38)
  Wet   = trapezoid(45, 52, 60, 60)
input Heat from -5 to 45
  terms Cool, Mild, Hot
input Soil one of Clay, Loam, "Coarse sand"
input Stress ordered None, Some, Severe
output Water from 0 to 40 unit "mm"
  Little = triangle(0, 0, 10)
  Plenty = triangle(25, 40, 40)
output Action one of Wait, Irrigate, Inspect
`;

export const [MOISTURE, HEAT, SOIL, STRESS, WATER, ACTION] = [0, 1, 2, 3, 4, 5];

/** Uses every kind of statement. */
export const IRRIGATION = `title "Irrigation" # made up

${DECLARATIONS}
set closest = 3

rule drought: if Moisture is Dry and Heat is very Hot then Water is Plenty and Action is Irrigate
  because "Field handbook, table 4"
rule soaked: if Moisture is Wet and (Soil is Clay or Soil is Loam)
  then Water is Little and Action is Wait with 0.8 priority 2
if Stress is at least Some and not (Heat < -2.5) then Water = 4 + 0.5 * Heat
otherwise Action is Inspect

case "heat wave": given Moisture = 8 ± 1, Heat = 40 .. 41, Soil = Loam
  expect Action is Irrigate
  expect Water = 35 within 3
  expect status of Water is matched

expect Water falls with Moisture

network Water from Heat, Moisture bias 1
  node gain 2 bias -1 weights(0.5, -0.25)
`;

function stripSources<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(stripSources) as Value;
  if (value === null || typeof value !== 'object') return value;
  const entries = Object.entries(value).filter(([key]) => key !== 'source');
  return Object.fromEntries(entries.map(([key, child]) => [key, stripSources(child)])) as Value;
}

export function getParseErrors(text: string) {
  return readRuleBase(text).problems.filter(({ severity }) => severity === 'error');
}

/** Parses `text`, asserts that it has no errors, and returns its rule base without `source` fields. */
export function parseWithoutSources(text: string): RuleBase {
  const { base, problems } = readRuleBase(text);
  if (!base) expect(problems, text).toEqual([]);
  return stripSources(base!);
}

/** Removes the `|` cursor marker from `marked`, and returns the text and the marker's offset. */
export function extractCursor(marked: string) {
  return { text: marked.replace('|', ''), offset: marked.indexOf('|') };
}
