// What-if curves take thousands of inferences, so they run in a separate worker and don't delay the slider's
// inference.
import { expose } from 'comlink';
import { smallestChanges, whatIfCurve, type WhatIfPoint } from '../../../shared/explain/what-if';
import type { Observation } from '../../../shared/rule-base';
import { getCachedModel } from '../../engine/model-cache';

export interface WhatIfCurve {
  input: number;
  points: WhatIfPoint[];
}

const whatIfApi = {
  getInputs: (text: string, output: number) => getCachedModel(text).inputsOf(output),
  computeCurves: (text: string, output: number, observation: Observation, inputs: number[]): WhatIfCurve[] =>
    inputs.map((input) => ({ input, points: whatIfCurve(getCachedModel(text), output, observation, input) })),
  findSmallestChanges: (text: string, output: number, observation: Observation) =>
    smallestChanges(getCachedModel(text), output, observation),
};

export type WhatIfApi = typeof whatIfApi;

expose(whatIfApi);
