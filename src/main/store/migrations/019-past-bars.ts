export const PAST_BARS = ``;
