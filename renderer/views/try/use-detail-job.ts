import type { Remote } from 'comlink';
import type { Observation } from '../../../shared/rule-base';
import { watchWhileActive } from '../../components/watch-while-active';
import type { EngineApi } from '../../engine/engine.worker';
import type { ObservationEvaluation, OutputEvaluation } from '../../engine/evaluate-observation';
import { createJob, type Job } from '../../engine/job';
import { engineWorker } from '../../engine/workers';

/** Runs `request` for the selected conclusion only while the calling panel is visible, so that typing doesn't wait for it. */
export function useDetailJob<Result>(
  props: { evaluation: ObservationEvaluation; selectedOutput: OutputEvaluation },
  request: (
    engine: Remote<EngineApi>,
    text: string,
    output: number,
    observation: Observation,
  ) => Promise<Result>,
): Job<EngineApi, Result> {
  const job = createJob<EngineApi, Result>(engineWorker, {
    staleTimeoutMs: Infinity,
    publishStaleResults: true,
  });
  watchWhileActive(
    () => props.selectedOutput,
    () =>
      job.run((engine) =>
        request(
          engine,
          props.evaluation.text,
          props.selectedOutput.conclusion.output,
          props.evaluation.observation,
        ),
      ),
  );
  return job;
}
