import { expose } from 'comlink';
import {
  computeConclusionMap,
  PREVIEW_STRIDE,
  type ConclusionMap,
  type MapRequest,
} from '../../../shared/audit/conclusion-map';
import type { Conclusion } from '../../../shared/inference/conclusion';
import { getVariableIndicesByRole, type Observation, type Variable } from '../../../shared/rule-base';
import { getCachedModel } from '../../engine/model-cache';

/**
 * The variables that the user selected, by name so that the selection survives edits. A name that no longer
 * matches is ignored.
 */
export interface MapSelection {
  output?: string;
  xInput?: string;
  /** `null` for a map of one input. */
  yInput?: string | null;
}

export interface ComputedMap extends ConclusionMap, MapRequest {
  text: string;
  isPreview: boolean;
  variables: Variable[];
  /** True under `continuous`, the only method that gives intervals. */
  hasIntervals: boolean;
  /** The inputs that the output depends on. */
  inputs: readonly number[];
}

/** A map that is expected to take longer than this is shown as a preview first. */
const MAX_MS_WITHOUT_PREVIEW = 250;

const api = {
  /**
   * Computes the map for `selection`. Unselected axes default to inputs that the output depends on, numeric
   * ones first. With `allowsPreview`, returns a preview if the full map would be slow.
   */
  computeMap(
    text: string,
    selection: MapSelection,
    fixedInputs: MapRequest['fixedInputs'],
    allowsPreview: boolean,
  ): ComputedMap {
    const model = getCachedModel(text);
    const { variables, settings } = model.base;
    const getVariablesByRole = (role: Variable['role']): number[] =>
      getVariableIndicesByRole(model.base, role);
    const findByName = (candidates: number[], name?: string | null): number | undefined =>
      candidates.find((variable) => variables[variable].name === name);

    const output =
      findByName(getVariablesByRole('output'), selection.output) ?? getVariablesByRole('output')[0];
    const inputs = model.inputsOf(output);
    const getInputRank = (input: number): number =>
      (inputs.includes(input) ? 0 : 2) + Number(variables[input].scale !== 'numeric');
    const rankedInputs = getVariablesByRole('input').sort((a, b) => getInputRank(a) - getInputRank(b));
    const xInput = findByName(rankedInputs, selection.xInput) ?? rankedInputs[0];
    const otherInputs = rankedInputs.filter((input) => input !== xInput);
    const yInput =
      selection.yInput === null
        ? undefined
        : (findByName(otherInputs, selection.yInput) ?? otherInputs.at(0));
    const request: MapRequest = { output, xInput, yInput, fixedInputs };
    const hasIntervals = settings.interpolation === 'continuous';
    const startMs = performance.now();
    const preview =
      allowsPreview && yInput !== undefined ? computeConclusionMap(model, request, true) : undefined;
    const isPreview =
      preview !== undefined && (performance.now() - startMs) * PREVIEW_STRIDE ** 2 > MAX_MS_WITHOUT_PREVIEW;
    const map = isPreview ? preview : computeConclusionMap(model, request);
    return { ...map, ...request, isPreview, text, variables, hasIntervals, inputs };
  },

  concludeOutput: (text: string, output: number, observation: Observation): Conclusion =>
    getCachedModel(text).concludeOutput(output, observation),
};

export type MapApi = typeof api;

expose(api);
