import { z } from 'zod';
import { ODDS_FINDINGS, oddsRows } from '../../../../../shared/record/odds-wording';
import { usedRecords, type RecordPart } from '../../../../../shared/record/views';
import {
  BASELINE_NAMES,
  FINDINGS,
  RECORD_MEANINGS,
  describeMethod,
  describeStanding,
} from '../../../../../shared/record/wording';
import { RESEARCH_NOTICE } from '../../../../../shared/settings/settings';
import { detailSchema, fullSchema, noticesSchema, offerTool, type ToolParts } from '../tool';

const intervalSchema = z.object({ low: z.number(), high: z.number() }).nullable().describe('95%');

const rateSchema = z.object({
  hits: z.number(),
  count: z.number(),
  value: z.number().nullable().describe('A fraction; null with no calls'),
  interval: intervalSchema,
});

const partSchema = z.object({
  kind: z.string().describe('forward, rules-replay or model-replay. Never add them together'),
  meaning: z.string(),
  standing: z.string().describe('Whether it should be believed'),
  tooEarly: z.boolean(),
  scored: z.number().describe('Verdicts, HOLD included'),
  pending: z.number(),
  unscored: z.number().describe('Past their horizon, without the prices to score them'),
  odds: z
    .array(z.object({ name: z.string(), stated: z.string(), happened: rateSchema, finding: z.string() }))
    .describe('Whether the odds that verdicts stated came true'),
  hitRate: rateSchema.describe('Of BUY and SELL calls'),
  meanReturn: z
    .object({ value: z.number(), interval: intervalSchema })
    .nullable()
    .describe('On a call, after costs, as a fraction'),
  baselines: z.array(
    z.object({
      name: z.string(),
      label: z.string(),
      hitRate: rateSchema,
      panelHitRate: rateSchema.describe("The debates' own, on the same dates"),
      finding: z.string(),
    }),
  ),
});

function partOf({ scorecard, ...part }: RecordPart): z.input<typeof partSchema> {
  return {
    ...part,
    ...scorecard,
    meaning: RECORD_MEANINGS[part.kind],
    standing: describeStanding(scorecard),
    scored: scorecard.verdicts,
    odds: (scorecard.odds ? oddsRows(scorecard.odds) : []).map(({ name, stated, happened, finding }) => ({
      name,
      stated,
      happened,
      finding: ODDS_FINDINGS[finding],
    })),
    baselines: scorecard.baselines.map((baseline) => ({
      ...baseline,
      label: BASELINE_NAMES[baseline.name],
      finding: FINDINGS[baseline.finding],
    })),
  };
}

export function offerRecord({ server, core }: ToolParts): void {
  offerTool(server, {
    name: 'get_record',
    title: 'Get the track record',
    description:
      'Scores the calls that are due, then tells how past verdicts have done against baselines such as always buying. Use it to judge how far a verdict can be trusted. It is free.',
    annotations: {
      readOnlyHint: false,
      destructiveHint: false,
      idempotentHint: true,
      openWorldHint: !core.host.offline,
    },
    input: { detail: detailSchema },
    output: z.object({ notices: noticesSchema, records: z.array(partSchema), full: fullSchema }),
    async run({ detail }) {
      await core.record.catchUp();
      const view = core.record.view();
      const used = usedRecords(view);
      return {
        notices: [RESEARCH_NOTICE, ...new Set(used.map(({ scorecard }) => describeMethod(scorecard)))],
        records: used.map(partOf),
        full: detail === 'full' ? view : undefined,
      };
    },
  });
}
