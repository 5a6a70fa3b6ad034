import { z } from 'zod';
import { callOptionsSchema, type CallOptions } from '../../../../shared/debate/request';
import { RULES_PANEL, panelModelNames, type Panel } from '../../../../shared/debate/seats';
import { Decimal } from '../../../../shared/decimal';
import { badInput } from '../../../../shared/errors';
import { listed, plural } from '../../../../shared/figures';
import { panelModels } from '../../../../shared/roles/model-name';
import type { Core } from '../../../app/core';
import type { ModelFlags } from '../flags';
import { limitsOf, panelOrRules, validated } from '../requests';

export const agentsSchema = z
  .enum(['rules', 'models'])
  .optional()
  .describe(
    '"rules" is free and instant. "models" are those that the user chose for this server, and may cost money. Default: models if the user chose any',
  );

/** The voices and the money that the user has granted. A caller may ask for less, never for more. */
export class Allowance {
  private readonly given: CallOptions;

  constructor(
    private readonly flags: ModelFlags,
    private readonly core: Core,
  ) {
    this.given = validated(callOptionsSchema, limitsOf(flags));
    core.models.requireKeepableBudget(this.given.budgetUsd, panelModels(this.panel()));
  }

  describe(): string {
    const models = panelModelNames(this.panel());
    if (models.length === 0) return 'Only rule agents debate, at no cost.';
    const { models: client, settings } = this.core;
    const prices = panelModels(this.panel()).map((choice) => client.price(choice));
    const capUsd = this.capUsd();
    const tokenCap = this.given.tokenCap ?? settings.get().limits.debateTokens;
    const caps = [
      ...(capUsd !== null && prices.some((price) => price !== null) ? [`$${capUsd}`] : []),
      ...(prices.includes(null) ? [`${plural(tokenCap, 'token')} of unknown price`] : []),
    ];
    return `Debates use ${listed(models)}${caps.length > 0 ? `, capped at ${listed(caps)} each` : ''}, or rule agents on request.`;
  }

  panel(agents?: z.infer<typeof agentsSchema>): Panel {
    if (agents === 'rules') return RULES_PANEL;
    const panel = panelOrRules(this.flags, this.core);
    if (agents === 'models' && panelModelNames(panel).length === 0) {
      throw badInput(
        'The user has allowed no model. Use agents "rules", or ask the user to start "rostrum mcp" with --model, or with --saved-models after choosing one in Settings.',
      );
    }
    return panel;
  }

  /** For a new debate. */
  calls(budgetUsd: string | undefined): CallOptions {
    if (budgetUsd === undefined) return this.given;
    const capUsd = this.capUsd();
    if (capUsd !== null && new Decimal(budgetUsd).gt(capUsd)) {
      throw badInput(
        `budgetUsd ${budgetUsd} is over the user's cap of $${capUsd} a debate, which only the user can raise; give less, or leave it out.`,
      );
    }
    return { ...this.given, budgetUsd };
  }

  /** For a debate that has limits of its own, whoever started it: the lower of those and today's. */
  resumedCalls(own: CallOptions): CallOptions {
    const { debateUsd, debateTokens } = this.core.settings.get().limits;
    const budgets = [own.budgetUsd ?? debateUsd, this.capUsd()].filter((usd) => usd !== null);
    return {
      // The cap in Settings holds by itself, and is no budget, which a model of unknown price could not keep.
      budgetUsd:
        (own.budgetUsd ?? this.given.budgetUsd) !== undefined ? Decimal.min(...budgets).toFixed() : undefined,
      // Stored in the session, the cap in Settings would go on binding it after it was raised.
      tokenCap:
        (own.tokenCap ?? this.given.tokenCap) !== undefined
          ? Math.min(own.tokenCap ?? debateTokens, this.given.tokenCap ?? debateTokens)
          : undefined,
      concurrency: this.given.concurrency,
    };
  }

  /** Read each time, because Settings can change while the server runs. */
  private capUsd(): string | null {
    return this.given.budgetUsd ?? this.core.settings.get().limits.debateUsd;
  }
}
