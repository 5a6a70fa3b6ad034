import {
  CHIP_MAKERS,
  CHIP_MAKER_NAMES as NAMES,
  CHIP_ROLES,
  type ChipMaker,
  type ChipRole,
} from '../../../../shared/settings/chips';
import type { Rules } from '../../../../shared/settings/rules';
import { roundTo } from '../../../analysis/statistics';
import type { Cited } from '../../draft';
import type { FactReader } from '../../fact-reader';
import type { ReadingRule, Specialist } from './specialist';

/** The direction of a finding for one side of the trade, and why. */
type Effect = [sign: -1 | 0 | 1, why: string];

interface Meaning {
  name: string;
  /** For the maker and its suppliers. */
  seller: Effect;
  /** For a large buyer of its chips, who gains from the rivalry that costs the maker. */
  buyer: Effect;
}

const forBoth = (...effect: Effect): Omit<Meaning, 'name'> => ({ seller: effect, buyer: effect });

/** What each finding about a maker means, given the maker's name. */
const CHIP_MEANINGS = {
  leads: (maker) => ({
    name: `${maker}'s lead in speed`,
    seller: [1, `${maker} is a leader, and the fastest chips win the orders.`],
    buyer: [1, `It builds on ${maker}, whose chips are among the fastest on sale.`],
  }),
  close: (maker) => ({
    name: `${maker}'s place behind the leader`,
    ...forBoth(0, `${maker} is close behind the leader, which decides nothing.`),
  }),
  trails: (maker) => ({
    name: `${maker}'s slower chips`,
    seller: [-1, `${maker} is far enough behind to lose orders.`],
    buyer: [-1, `It builds on ${maker}, while others can buy faster chips.`],
  }),
  unchallenged: (maker) => ({
    name: 'the lack of a close rival',
    seller: [1, `No rival with a result comes near, so ${maker} can hold its prices.`],
    buyer: [-1, `No rival with a result comes near, so ${maker} sets the price that it pays.`],
  }),
  matched: (maker) => ({
    name: 'the close rival',
    ...forBoth(0, `A rival is near ${maker}, but no assumption says that it costs less.`),
  }),
  threatened: (maker) => ({
    name: 'the cheaper challenger',
    seller: [-1, `A rival that is about as fast and costs less threatens ${maker}'s margins.`],
    buyer: [1, `A rival that is about as fast and costs less lets it bargain with ${maker}.`],
  }),
  threatens: (maker) => ({
    name: `${maker}'s lower assumed cost`,
    seller: [1, `About as fast as a leader and cheaper, ${maker} can take share from it.`],
    buyer: [1, `With ${maker} it gets about a leader's speed for less.`],
  }),
  dearer: (maker) => ({
    name: `${maker}'s higher cost for the same work`,
    ...forBoth(-1, `${maker}'s assumed cost does not make up for the gap in speed.`),
  }),
  frugal: (maker) => ({
    name: `${maker}'s work per watt`,
    ...forBoth(1, `Power limits a data centre, and ${maker} makes good use of it.`),
  }),
  hungry: (maker) => ({
    name: `${maker}'s use of power`,
    ...forBoth(-1, `Power limits a data centre, and a rival of ${maker} does more with it.`),
  }),
  share: (maker) => ({
    name: `${maker}'s assumed share`,
    ...forBoth(0, 'Nothing measures it, so it adds nothing to my vote.'),
  }),
} satisfies Record<string, (maker: string) => Meaning>;

type ChipFinding = keyof typeof CHIP_MEANINGS;

/** How the competition between chip makers bears on one of them. */
interface Race {
  facts: FactReader;
  rules: Rules;
  own: ChipMaker;
  /** Those with a result, fastest first. */
  rivals: ChipMaker[];
}
type Finder = (race: Race) => [ChipFinding, Cited] | null;

const speed = ({ facts }: Race, maker: ChipMaker): number => facts.get(`chips.${maker}.speed`);
const cost = ({ facts }: Race, maker: ChipMaker): number => facts.get(`chips.${maker}.cost`);
const isWithin = (gap: number, value: number, best: number): boolean =>
  roundTo((1 - value / best) * 100, 9) <= gap;
const leads = (race: Race, maker: ChipMaker): boolean =>
  isWithin(race.rules.chipLeaderGap, speed(race, maker), 100);
const isNear = (race: Race, maker: ChipMaker, other: ChipMaker): boolean =>
  isWithin(race.rules.chipChallengerGap, speed(race, maker), speed(race, other));
const threatens = (race: Race, challenger: ChipMaker, leader: ChipMaker): boolean =>
  leads(race, leader) && isNear(race, challenger, leader) && cost(race, challenger) < cost(race, leader);

const saySpeed = ({ facts }: Race, maker: ChipMaker): Cited =>
  facts.say(
    (q) =>
      `Derived from MLPerf results, ${NAMES[maker]} speed per chip is ${q.value(`chips.${maker}.speed`)} of the best.`,
    `chips.${maker}.tests`,
  );

const sayBargain = ({ facts }: Race, maker: ChipMaker, other: ChipMaker): Cited =>
  facts.say(
    (q) =>
      `${NAMES[maker]} derived speed per chip is ${q.value(`chips.${maker}.speed`)} of the best. By assumption, the ${NAMES[maker]} cost index is ${q.value(`chips.${maker}.cost`)} and the ${NAMES[other]} cost index is ${q.value(`chips.${other}.cost`)}.`,
    `chips.${other}.speed`,
  );

const place: Finder = (race) => {
  const { own, rivals } = race;
  const isClose = rivals.every((rival) => isNear(race, own, rival));
  return [leads(race, own) ? 'leads' : isClose ? 'close' : 'trails', saySpeed(race, own)];
};

const contest: Finder = (race) => {
  const { own, rivals } = race;
  const [fastest] = rivals;
  if (!fastest) return null;
  const threat = rivals.find((rival) => threatens(race, rival, own));
  if (threat) return ['threatened', sayBargain(race, threat, own)];
  const target = rivals.find((rival) => threatens(race, own, rival));
  if (target) return ['threatens', sayBargain(race, own, target)];
  if (leads(race, own))
    return [isNear(race, fastest, own) ? 'matched' : 'unchallenged', saySpeed(race, fastest)];
  const costOfWork = (maker: ChipMaker): number => cost(race, maker) / speed(race, maker);
  return costOfWork(own) > costOfWork(fastest) ? ['dearer', sayBargain(race, own, fastest)] : null;
};

const power: Finder = ({ facts, rules, own }) => {
  const id = `chips.${own}.efficiency`;
  if (!facts.has(id)) return null;
  return [
    isWithin(rules.chipLeaderGap, facts.get(id), 100) ? 'frugal' : 'hungry',
    facts.say((q) => `${NAMES[own]} derived work per watt is ${q.value(id)} of the best.`),
  ];
};

const share: Finder = ({ facts, own }) => {
  const id = `chips.${own}.share`;
  return facts.has(id)
    ? ['share', facts.say((q) => `By assumption, the ${NAMES[own]} market share is ${q.value(id)}.`)]
    : null;
};

function listingOf(facts: FactReader): { role: ChipRole; own: ChipMaker } | undefined {
  return CHIP_ROLES.flatMap((role) => CHIP_MAKERS.map((own) => ({ role, own }))).find(({ role, own }) =>
    facts.has(`chips.${role}.${own}`, `chips.${own}.speed`),
  );
}

const readingOf =
  (find: Finder): ReadingRule =>
  (facts, rules) => {
    const listing = listingOf(facts);
    if (!listing) return null;
    const { role, own } = listing;
    const rivals = CHIP_MAKERS.filter((maker) => maker !== own && facts.has(`chips.${maker}.speed`)).sort(
      (a, b) => facts.get(`chips.${b}.speed`) - facts.get(`chips.${a}.speed`),
    );
    const found = find({ facts, rules, own, rivals });
    if (!found) return null;
    const [finding, claim] = found;
    const { name, seller, buyer } = CHIP_MEANINGS[finding](NAMES[own]);
    const [sign, why] = role === 'buyer' ? buyer : seller;
    return {
      name,
      contribution: sign * rules.plainReading * (role === 'maker' ? 1 : rules.chipPassThrough),
      claim,
      why: role === 'supplier' && sign !== 0 ? `${why} Its suppliers' orders follow.` : why,
    };
  };

export const chips: Specialist = {
  mandate:
    'You judge the race in AI accelerators, and what it means for this maker, supplier or buyer. The per-chip figures are derived, not official MLPerf results; call shares and costs assumptions. A maker with no result is unknown, not last.',
  rules: {
    place: readingOf(place),
    contest: readingOf(contest),
    power: readingOf(power),
    share: readingOf(share),
  },
};
