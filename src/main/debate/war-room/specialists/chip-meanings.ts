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
export const CHIP_MEANINGS = {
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

export type ChipFinding = keyof typeof CHIP_MEANINGS;
