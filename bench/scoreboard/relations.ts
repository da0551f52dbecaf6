// Relations with known values: engineering, medical and test formulas, each with its input ranges.
const { abs, cos, exp, log, max, min, PI, sin, sqrt, tanh } = Math;

export interface Relation {
  ranges: [min: number, max: number][];
  evaluate(point: number[]): number;
}

const createUnitRanges = (inputCount: number): Relation['ranges'] =>
  Array.from({ length: inputCount }, () => [0, 1]);

/** Mostly smooth and monotone relations. */
export const MAIN_RELATIONS: Record<string, Relation> = {
  windChill: {
    ranges: [
      [-40, 10],
      [5, 80],
    ],
    evaluate: ([t, v]) => 13.12 + 0.6215 * t - 11.37 * v ** 0.16 + 0.3965 * t * v ** 0.16,
  },
  humidex: {
    ranges: [
      [20, 45],
      [20, 100],
    ],
    evaluate: ([t, h]) => t + (5 / 9) * (6.112 * 10 ** ((7.5 * t) / (237.7 + t)) * (h / 100) - 10),
  },
  franke: {
    ranges: createUnitRanges(2),
    evaluate: ([x, y]) =>
      0.75 * exp(-((9 * x - 2) ** 2 + (9 * y - 2) ** 2) / 4) +
      0.75 * exp(-((9 * x + 1) ** 2) / 49 - (9 * y + 1) / 10) +
      0.5 * exp(-((9 * x - 7) ** 2 + (9 * y - 3) ** 2) / 4) -
      0.2 * exp(-((9 * x - 4) ** 2) - (9 * y - 7) ** 2),
  },
  stoppingDistance: {
    ranges: [
      [8, 36],
      [0.3, 0.9],
      [0.7, 2.5],
    ],
    evaluate: ([speed, friction, reaction]) => speed * reaction + speed ** 2 / (2 * 9.81 * friction),
  },
  creatinineClearance: {
    ranges: [
      [20, 90],
      [45, 120],
      [0.8, 3],
    ],
    evaluate: ([age, weight, creatinine]) => ((140 - age) * weight) / (72 * creatinine),
  },
  cropGrowth: {
    ranges: [
      [5, 40],
      [0, 1],
      [0, 200],
    ],
    evaluate: ([t, water, nitrogen]) =>
      exp(-(((t - 24) / 12) ** 2)) * (0.3 + 0.7 * min(1, 1.5 * water)) * (1 - 0.6 * exp(-nitrogen / 60)),
  },
  evapotranspiration: {
    ranges: [
      [5, 40],
      [15, 95],
      [0.5, 6],
      [4, 20],
    ],
    evaluate: ([t, humidity, wind, radiation]) => {
      const saturation = 0.6108 * exp((17.27 * t) / (t + 237.3));
      const slope = (4098 * saturation) / (t + 237.3) ** 2;
      return (
        (0.408 * slope * radiation + ((0.067 * 900) / (t + 273)) * wind * saturation * (1 - humidity / 100)) /
        (slope + 0.067 * (1 + 0.34 * wind))
      );
    },
  },
  logisticRisk: {
    ranges: createUnitRanges(5),
    evaluate: ([a, b, c, d, e]) => 1 / (1 + exp(-(4 * a + 2.5 * b - 2 * c + d + 0.3 * e - 3.2))),
  },
  worstOfThree: {
    ranges: createUnitRanges(3),
    evaluate: ([a, b, c]) => max(a, 0.8 * b, 0.6 * (1 - c)),
  },
  friedman: {
    ranges: createUnitRanges(5),
    evaluate: ([a, b, c, d, e]) => 10 * sin(PI * a * b) + 20 * (c - 0.5) ** 2 + 10 * d + 5 * e,
  },
  otlCircuit: {
    ranges: [
      [50, 150],
      [25, 70],
      [0.5, 3],
      [1.2, 2.5],
      [0.25, 1.2],
      [50, 300],
    ],
    evaluate: ([rb1, rb2, rf, rc1, rc2, beta]) => {
      const gain = beta * (rc2 + 9);
      const sum = gain + rf;
      return (
        (((12 * rb2) / (rb1 + rb2) + 0.74) * gain) / sum +
        (11.35 * rf) / sum +
        (0.74 * rf * gain) / (sum * rc1)
      );
    },
  },
  borehole: {
    ranges: [
      [0.05, 0.15],
      [100, 50000],
      [63070, 115600],
      [990, 1110],
      [63.1, 116],
      [700, 820],
      [1120, 1680],
      [9855, 12045],
    ],
    evaluate: ([rw, r, tu, hu, tl, hl, length, kw]) =>
      (2 * PI * tu * (hu - hl)) /
      (log(r / rw) * (1 + (2 * length * tu) / (log(r / rw) * rw * rw * kw) + tu / tl)),
  },
};

const HARTMANN_PEAKS = [
  { height: 1, sharpness: [3, 10, 30], centre: [0.37, 0.12, 0.27] },
  { height: 1.2, sharpness: [0.1, 10, 35], centre: [0.47, 0.44, 0.75] },
  { height: 3, sharpness: [3, 10, 30], centre: [0.11, 0.87, 0.55] },
  { height: 3.2, sharpness: [0.1, 10, 35], centre: [0.04, 0.57, 0.88] },
];

/** Relations with more corners, humps and interactions. */
export const FURTHER_RELATIONS: Record<string, Relation> = {
  bodyMassIndex: {
    ranges: [
      [45, 130],
      [1.5, 2],
    ],
    evaluate: ([weight, height]) => weight / height ** 2,
  },
  branin: {
    ranges: [
      [-5, 10],
      [0, 15],
    ],
    evaluate: ([x, y]) =>
      (y - (5.1 / (4 * PI ** 2)) * x * x + (5 / PI) * x - 6) ** 2 + 10 * (1 - 1 / (8 * PI)) * cos(x) + 10,
  },
  dewPoint: {
    ranges: [
      [0, 40],
      [15, 100],
    ],
    evaluate: ([t, humidity]) => {
      const gamma = log(humidity / 100) + (17.62 * t) / (243.12 + t);
      return (243.12 * gamma) / (17.62 - gamma);
    },
  },
  loanPayment: {
    ranges: [
      [50, 400],
      [0.01, 0.09],
      [5, 30],
    ],
    evaluate: ([principal, rate, years]) => (principal * rate) / (1 - (1 + rate) ** -years),
  },
  limitingFactor: {
    ranges: createUnitRanges(3),
    evaluate: ([a, b, c]) => min(1.3 * a, 0.2 + b, 1 - 0.7 * c),
  },
  manningVelocity: {
    ranges: [
      [0.2, 2],
      [0.001, 0.02],
      [0.012, 0.04],
    ],
    evaluate: ([radius, slope, roughness]) => (radius ** (2 / 3) * sqrt(slope)) / roughness,
  },
  discomfort: {
    ranges: createUnitRanges(3),
    evaluate: ([a, b, c]) => 2 * abs(a - 0.45) + 2.4 * (b - 0.5) ** 2 + 0.4 * c,
  },
  hartmann: {
    ranges: createUnitRanges(3),
    evaluate: (point) =>
      HARTMANN_PEAKS.reduce(
        (sum, { height, sharpness, centre }) =>
          sum +
          height * exp(-point.reduce((exponent, x, j) => exponent + sharpness[j] * (x - centre[j]) ** 2, 0)),
        0,
      ),
  },
  beamStress: {
    ranges: [
      [1, 3],
      [2, 4],
      [0.2, 0.4],
      [0.3, 0.5],
    ],
    evaluate: ([load, length, width, depth]) => (load * length ** 2) / (width * depth ** 2),
  },
  additiveScore: {
    ranges: createUnitRanges(6),
    evaluate: ([a, b, c, d, e, f]) => 3 * tanh(4 * (a - 0.5)) + 2 * b * b + 2 * sqrt(c) - 1.5 * d + e * f,
  },
  pistonCycle: {
    ranges: [
      [30, 60],
      [0.005, 0.02],
      [0.002, 0.01],
      [1000, 5000],
      [9e4, 11e4],
      [290, 296],
      [340, 360],
    ],
    evaluate: ([mass, area, startVolume, spring, pressure, ambient, gas]) => {
      const force = pressure * area + 19.62 * mass - (spring * startVolume) / area;
      const energy = (pressure * startVolume * ambient) / gas;
      const volume = (area / (2 * spring)) * (sqrt(force ** 2 + 4 * spring * energy) - force);
      return 2 * PI * sqrt(mass / (spring + (area ** 2 * energy) / volume ** 2));
    },
  },
  crossfade: { ranges: createUnitRanges(4), evaluate: ([a, b, c, d]) => a * b + (1 - a) * c + 0.2 * d },
};
