// Expected outputs for each FCL and FML file, calculated without Lacuna, since fuzzylite loads none of these
// files.

interface ReferencePoint {
  file: string;
  inputs: Record<string, number>;
  expected: Record<string, number>;
}

export const REFERENCE_POINTS: ReferencePoint[] = [
  // Rule 2 concludes 50 and rule 3 concludes 75, both with strength 1.
  { file: 'dapping-singletons.fcl', inputs: { wind: 6, temperature: 12 }, expected: { dapping: 62.5 } },
  // Below the lowest singleton the temperature is not low, so rules 3 and 4 give 75 and 25.
  { file: 'dapping-singletons.fcl', inputs: { wind: 2, temperature: 0 }, expected: { dapping: 50 } },
  // Rule 3 concludes an unclipped trapezoid (area 4, centroid 17.5). Rule 2 concludes a ramp clipped at 0.5,
  // up to the inferred range maximum of 35: a triangle (area 1.25, centroid 28⅓) and a rectangle (area 2.5,
  // centroid 32.5).
  {
    file: 'salary.fcl',
    inputs: { screen: 5, experience: 5.5, qualifications: 6, iq: 100 },
    expected: { salary: (4 * 17.5 + 1.25 * (85 / 3) + 2.5 * 32.5) / 7.75 },
  },
  // Evaluated left to right, rules 2 and 3 end in propositions of degree 0. Rule 1 fires with strength 1, and
  // concludes a triangle with centroid 7.5.
  {
    file: 'headache.fcl',
    inputs: {
      gender: 0,
      age: 30,
      intensity: 4,
      duration: 1,
      pulsating: 8,
      pressing: 0,
      nauseaVomiting: 8,
      noiseLight: 4,
      heating: 5,
      monthlyHeadches: 4,
      headPart: 5,
      worsenHeadches: 1,
    },
    expected: { headcheType: 7.5 },
  },
  // Rule 2 fires at 0.25 (motion) and rule 1 at 0.8 (fire). Both turn the buzzer on, and no rule turns it
  // off.
  {
    file: 'fire-alarm.xml',
    inputs: { fire: 98, motion: 92.5, alarm: 100 },
    expected: { buzzer: 100, green: 0 },
  },
  // Only rule 4 fires, at 0.5.
  { file: 'fire-alarm.xml', inputs: { fire: 5, motion: 2, alarm: 97 }, expected: { blue: 100, red: 0 } },
  // Five rules account for all but 1e-5 of the total strength. Each strength is a product of seven Gaussians.
  {
    file: 'tsk-100rules.xml',
    inputs: { MoveNo: 0.3, DBSN: 0.3, DWSN: 0.3, DBWR: 0.3, DWWR: 0.3, DBTMR: 0.3, DWTMR: 0.3 },
    expected: {
      EBWR:
        (37119 * 0.518165 + 12.39 * 1.92507 - 8.144 * 1.77192 + 4.293 * 0.45667 - 1.064 * 0.32469) /
        (37119 + 12.39 + 8.144 + 4.293 + 1.064),
    },
  },
];
