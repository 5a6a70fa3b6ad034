import type { Seating } from '../../../../shared/debate/seats';
import type { Session } from '../../../../shared/debate/session';
import type { ScoredCall } from '../../../../shared/record/call';
import { DEFAULT_COSTS, type Costs } from '../../../../shared/record/costs';
import type { LearnedWeight } from '../../../../shared/record/learned';
import type { Rules } from '../../../../shared/settings/rules';
import { callKindOf } from '../../../debate/odds/call-kind';
import { netReturn } from '../scoring/outcome';
import { EdgeBook } from './edges';
import { Payoffs } from './kelly';
import { lessonOf, teach } from './lessons';
import { VoteBook } from './weights';

export const LESSONS = 3;

interface Entry {
  call: ScoredCall;
  movesWeights: boolean;
  movesOdds: boolean;
}

/** All that the outcomes up to some time have taught. */
class Knowledge {
  readonly votes = new VoteBook();
  readonly edges = new EdgeBook();
  /** Of the war room, whose Risk seat sizes by them. */
  readonly payoffs = new Payoffs();
  /** By symbol, newest first. */
  readonly recent = new Map<string, ScoredCall[]>();
  readonly entries: Entry[] = [];
  untilMs = -Infinity;

  absorb(entry: Entry, costs: Costs): void {
    const { call, movesWeights, movesOdds } = entry;
    this.entries.push(entry);
    this.untilMs = Math.max(this.untilMs, call.outcome.knownAtMs);
    this.recent.set(call.symbol, [call, ...(this.recent.get(call.symbol) ?? []).slice(0, LESSONS - 1)]);
    if (movesOdds) this.edges.add(call);
    if (call.format !== 'war-room') return;
    if (movesWeights) this.votes.add(call, costs);
    if (call.action !== 'HOLD') this.payoffs.add(netReturn(call.action, call.outcome.change, costs));
  }
}

const latestFirst = ({ call: a }: Entry, { call: b }: Entry): number =>
  b.outcome.knownAtMs - a.outcome.knownAtMs || b.asOfMs - a.asOfMs;

/**
 * Gives a debate what the record had taught by its as-of time. Calls may be added early and in any order: each waits
 * until its outcome is known. While as-of times only move forward, the cost of a decision does not grow with history.
 */
export class Learner {
  private known = new Knowledge();
  private waiting: Entry[] = [];
  private isSorted = true;

  constructor(
    private readonly costs: Costs = DEFAULT_COSTS,
    private readonly options: { kellyCaps?: boolean } = {},
  ) {}

  add(call: ScoredCall, { movesWeights = true, movesOdds = true } = {}): void {
    this.waiting.push({ call, movesWeights, movesOdds });
    this.isSorted = false;
    if (call.outcome.knownAtMs < this.known.untilMs) this.forget();
  }

  /** For a session that has not begun. With nothing to teach, it comes back as it is. */
  apply(session: Session): Session {
    const { format, symbol, terms } = session;
    const asOfMs = Date.parse(session.asOf);
    const { recent, payoffs, edges } = this.knownAt(asOfMs);
    const isWarRoom = format === 'war-room';
    const weights = isWarRoom ? this.weights(asOfMs, terms.rules, terms.seating) : [];
    const past = (recent.get(symbol) ?? []).map((call, index) => lessonOf(call, index, this.costs));
    const kelly = isWarRoom ? payoffs.halfKelly() : null;
    const learned = {
      weights: weights.filter(({ count }) => count > 0),
      lessons: past.map(({ lesson }) => lesson),
      kelly,
      kellyIsCap: Boolean(this.options.kellyCaps) && kelly !== null && kelly.size < terms.rules.assetCap,
      edges: edges.edges(callKindOf(terms, session.dossier.instrument.assetClass)),
    };
    return teach(
      session,
      learned,
      past.map(({ fact }) => fact),
    );
  }

  weights(asOfMs: number, rules: Rules, seating: Seating): LearnedWeight[] {
    return this.knownAt(asOfMs).votes.weights(rules, (seat) => seating[seat]?.model ?? null);
  }

  /** Outcomes are absorbed in order, so a step back in time starts over. */
  private forget(): void {
    this.waiting = [...this.known.entries, ...this.waiting];
    [this.known, this.isSorted] = [new Knowledge(), false];
  }

  private knownAt(asOfMs: number): Knowledge {
    if (asOfMs < this.known.untilMs) this.forget();
    if (!this.isSorted) this.waiting.sort(latestFirst);
    this.isSorted = true;
    for (
      let next;
      (next = this.waiting.at(-1)) && next.call.outcome.knownAtMs <= asOfMs;
      this.waiting.pop()
    ) {
      this.known.absorb(next, this.costs);
    }
    return this.known;
  }
}
