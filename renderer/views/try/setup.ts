import { watch } from 'vue';
import { useObservationStore } from '../../state/observation';
import { assignDistinctColours } from '../../styles/rule-colour';

export default function setUpTryView(): void {
  const observation = useObservationStore();
  watch(
    () => observation.evaluation,
    (evaluation) =>
      assignDistinctColours(
        evaluation?.outputs.flatMap(({ topRules }) => topRules.map(({ rule }) => rule)) ?? [],
      ),
    { flush: 'sync' },
  );
}
