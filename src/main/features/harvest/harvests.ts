import { badInput } from '../../../shared/errors';
import type { HarvestTerms } from '../../../shared/harvest/events';
import type { HarvestRequest } from '../../../shared/harvest/request';
import { DEVIL } from '../../../shared/harvest/seats';
import { openHarvest, type HarvestSession } from '../../../shared/harvest/session';
import type { Estimate } from '../../../shared/models';
import type { HarvestBook } from '../../../shared/portfolio/harvest-book';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import type { Settings } from '../../../shared/settings/settings';
import { isoTime } from '../../../shared/time';
import { FORMATS } from '../../debate/formats';
import { bookSheet } from '../../debate/harvest/book-facts';
import { seatHarvestPanel } from '../../debate/harvest/seating';
import { newSessionId } from '../../debate/sessions/session-log';
import { rulesFor } from '../../portfolio/tax/countries';
import { describeTaxYear } from '../../portfolio/tax/tax-year';
import { estimateOf } from '../debates/debate-run';
import type { DebateParts } from '../debates/debates';
import { researchPositions } from './position-research';

/** A harvest debate that is ready to start: nothing is stored or spent yet. */
export interface PreparedHarvest {
  session: HarvestSession;
  /** For the longest course that it could take; null when no model speaks. */
  estimate: Estimate | null;
}

function termsOf(request: HarvestRequest, settings: Settings): HarvestTerms {
  const { budgetUsd, tokenCap, concurrency, fresh, devil, panel = settings.panel } = request;
  const given = request.setup ?? settings.harvest;
  // The seat that challenges the outcome has no vote in it.
  const setup = devil ? { ...given, seats: given.seats.filter((seat) => seat !== DEVIL) } : given;
  return {
    maxRounds: request.rounds ?? FORMATS.harvest.defaultRounds,
    turns: request.turns ?? 'simultaneous',
    language: request.language ?? settings.language,
    seating: seatHarvestPanel(panel, { setup, devil }),
    calls: { budgetUsd, tokenCap, concurrency, fresh },
    rules: settings.rules,
    sample: null,
    setup,
    only: null,
    ...(devil && { devil }),
  };
}

/** Starts harvest debates. They stop and resume through `Debates`. */
export class Harvests {
  constructor(private readonly parts: DebateParts) {}

  taxYear(profile: TaxProfile): HarvestBook['taxYear'] {
    return describeTaxYear(rulesFor(profile), this.parts.portfolio.saleDays(profile).today);
  }

  async prepare(request: HarvestRequest): Promise<PreparedHarvest> {
    const { portfolio, services, clock, models } = this.parts;
    const { profile, file, only } = request;
    const settings = this.parts.settings.get();
    const terms = termsOf(request, settings);
    const { book, listings } = await portfolio.harvestBook({ profile, file, only });
    if (only !== undefined && book.positions.length === 0) {
      throw badInput(`${only} cannot be reviewed. ${book.notDebated.map(({ why }) => why).join(' ')}`);
    }
    const withObligations = terms.setup.seats.some(
      (seat) => seat === 'DividendSpecialist' || seat === 'DebtAnalyst',
    );
    const found = await researchPositions({
      book,
      listings: new Map(Object.entries(listings)),
      withObligations,
      services: services(),
      settings,
    });

    const asOfMs = clock.now();
    const dossiers = book.positions.map((position) => {
      const { symbol } = position;
      const { name = null, facts = [], missing = [], messages = [] } = found.get(symbol) ?? {};
      return {
        symbol,
        name,
        facts: [...bookSheet(position, book, terms.setup, asOfMs).facts, ...facts],
        missing,
        messages,
      };
    });
    const session = openHarvest(newSessionId(), {
      type: 'harvest-started',
      asOf: isoTime(asOfMs),
      book,
      dossiers,
      terms: { ...terms, only: only === undefined ? null : (dossiers[0]?.symbol ?? null) },
    });
    return { session, estimate: await estimateOf(models, session) };
  }

  /** Returns the session's id at once; the debate goes on by itself. */
  start({ session }: PreparedHarvest): string {
    this.parts.running.start([session]);
    return session.id;
  }
}
