import { memorySecrets } from '../../../src/main/platform/system-host';
import { createModels } from '../../../src/main/models';
import { openDatabase } from '../../../src/main/store/database';
import { modelLimitsSchema } from '../../../src/shared/models';
import { manualClock } from '../../support/manual-clock';
import { START, callOf } from './call';

// Run as a process of its own, which the test kills while these calls are under way.
const { home, choice, limits, topics } = JSON.parse(process.env.CALLS);
const models = createModels({
  database: openDatabase(home),
  clock: manualClock(START),
  fetch,
  env: {},
  secrets: memorySecrets(),
  limits: () => modelLimitsSchema.parse(limits),
});
for (const topic of topics) {
  await models.ask(
    callOf(choice, { prompts: [{ system: 'Rules.', user: `Vote on ${topic}.` }], fresh: true }),
  );
}
