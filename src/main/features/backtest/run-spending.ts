import type { BacktestOptions } from '../../../shared/backtest/request';
import type { Session } from '../../../shared/debate/session';
import { Decimal } from '../../../shared/decimal';
import { formatCost } from '../../../shared/figures';
import { inWindow, partsOf, textOf, type Message } from '../../../shared/message';
import type { Parts } from '../../../shared/message-parts';
import { NO_USAGE, type FaultKind, type ModelChoice, type Usage } from '../../../shared/models';
import type { Question } from '../../debate/format';
import { ModelFault } from '../../models/models';
import { CapReached } from '../../models/money/caps';
import { overridesOf } from '../debates/debate-run';
import type { Foundation } from '../foundation';

/** These are about one reply, and cost that seat its turn. Any other would spoil every later decision too. */
const PASSING_FAULTS: readonly FaultKind[] = ['invalid-reply', 'cut-off', 'context-overflow', 'refused'];

/** Stops a run in a state that resumes. It is no `ModelFault`, so no debate goes on without the seat. */
export class Halt extends Error {
  readonly parts: Parts;

  constructor(message: Message) {
    super(textOf(message));
    this.parts = partsOf(message);
  }
}

function added(one: Usage, other: Usage): Usage {
  return {
    calls: one.calls + other.calls,
    promptTokens: one.promptTokens + other.promptTokens,
    completionTokens: one.completionTokens + other.completionTokens,
    storedReplies: one.storedReplies + other.storedReplies,
    costUsd:
      one.costUsd === null || other.costUsd === null
        ? null
        : Decimal.add(one.costUsd, other.costUsd).toNumber(),
  };
}

/** Asks a run's models, one debate after another, within its budget and the caps in Settings. */
export class RunSpending {
  private readonly bySession: Map<string, Usage>;

  constructor(
    private readonly foundation: Foundation,
    private readonly options: BacktestOptions,
    sessionIds: readonly string[],
  ) {
    this.bySession = new Map(sessionIds.map((id) => [id, foundation.models.usage(id)]));
  }

  usage(exceptId?: string): Usage {
    return [...this.bySession].reduce(
      (sum, [id, usage]) => (id === exceptId ? sum : added(sum, usage)),
      NO_USAGE,
    );
  }

  async ask<Reply>(
    { id, terms }: Session,
    choice: ModelChoice,
    question: Question<Reply>,
    signal: AbortSignal,
  ): Promise<Reply> {
    const { models } = this.foundation;
    const leftUsd = this.bindingBudget(id);
    try {
      return await models.ask({
        ...question,
        choice,
        panel: Object.values(terms.seating).filter((seated) => seated !== null),
        sessionId: id,
        fresh: this.options.fresh ?? false,
        sample: 0,
        overrides: overridesOf({ ...this.options, budgetUsd: leftUsd }),
        signal,
        onProgress: () => {},
      });
    } catch (error) {
      if (!(error instanceof ModelFault) || PASSING_FAULTS.includes(error.fault)) throw error;
      throw new Halt(this.explain(error, leftUsd !== undefined));
    } finally {
      this.bySession.set(id, models.usage(id));
    }
  }

  /** What the budget leaves for this debate, if that is less than the cap on one debate. */
  private bindingBudget(sessionId: string): string | undefined {
    const { budgetUsd } = this.options;
    if (budgetUsd === undefined) return undefined;
    const { costUsd } = this.usage(sessionId);
    if (costUsd === null) throw new Halt("The model's price is unknown, so the budget can't be kept.");
    const left = Decimal.max(0, Decimal.sub(budgetUsd, costUsd));
    const { debateUsd } = this.foundation.settings.get().limits;
    return debateUsd !== null && left.gt(debateUsd) ? undefined : left.toFixed();
  }

  private explain(fault: ModelFault, isBudgeted: boolean): Message {
    if (!(fault instanceof CapReached) || fault.cap.period !== 'debate' || fault.cap.unit !== 'usd')
      return fault.parts;
    // Here --budget is for the whole run and does not lift the cap on one debate, so no flag is named.
    if (!isBudgeted) return inWindow(fault.parts);
    return `The budget of ${formatCost(Number(this.options.budgetUsd))} for this backtest leaves no room for the next call; resume it with a larger one.`;
  }
}
