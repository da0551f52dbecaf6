// Worker for the computations that share one compiled model, and therefore its cached weights.
import { expose } from 'comlink';
import { createCalculationTables } from '../../shared/explain/calculation-steps';
import { firmnessOf } from '../../shared/explain/firmness';
import { runCases } from '../../shared/inference/cases';
import type { Observation } from '../../shared/rule-base';
import { computeCutGains } from './cut-gains';
import { evaluateOutputs } from './evaluate-observation';
import { findInterpolatedObservation } from './interpolated-observation';
import { getCachedModel } from './model-cache';
import { computeOutputWeights, needsWeightSampling } from './output-weights';

const engine = {
  evaluateObservation: (text: string, observation: Observation) =>
    evaluateOutputs(getCachedModel(text), observation),
  getCalculationSteps: (text: string, output: number, observation: Observation) =>
    createCalculationTables(
      getCachedModel(text),
      getCachedModel(text).concludeOutput(output, observation, { trace: true }),
    ),
  getFirmness: (text: string, output: number, observation: Observation) => {
    const model = getCachedModel(text);
    return firmnessOf(model, observation, model.concludeOutput(output, observation, { trace: true }));
  },
  getDecisionTable: (text: string, output: number) => {
    const outputModel = getCachedModel(text).output(output);
    return { ...outputModel.table(), cutGains: computeCutGains(outputModel) };
  },
  findInterpolatedObservation: (text: string) => findInterpolatedObservation(getCachedModel(text)),
  needsWeightSampling: (text: string) => needsWeightSampling(getCachedModel(text)),
  computeOutputWeights: (text: string) => computeOutputWeights(getCachedModel(text)),
  runCases: (text: string) => runCases(getCachedModel(text)),
};

export type EngineApi = typeof engine;

expose(engine);
