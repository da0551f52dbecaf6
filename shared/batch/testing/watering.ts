import { compile } from '../../inference/model';
import { readRuleBase } from '../../language/read';

/** At Moisture = 30, halfway between the two rules' terms, Water is 20. */
export const WATERING = `
input Moisture from 0 to 60 unit "%"
  Dry = triangle(0, 10, 20)
  Wet = triangle(40, 50, 60)
input "Soil type" one of Clay, "Coarse sand", "1.0", A
input Unused from 0 to 1
output Water from 0 to 40 unit "mm"
  Little = triangle(0, 5, 10)
  Plenty = triangle(30, 35, 40)
output Action one of Wait, Irrigate
rule dry: if Moisture is Dry then Water is Plenty
rule wet: if Moisture is Wet then Water is Little
rule sandy: if "Soil type" is "Coarse sand" then Action is Irrigate
otherwise Action is Wait
`;

export function compileWateringModel(text = WATERING) {
  const { base, problems } = readRuleBase(text);
  if (!base) throw new Error(problems.map((problem) => problem.message).join('\n'));
  return compile(base);
}
