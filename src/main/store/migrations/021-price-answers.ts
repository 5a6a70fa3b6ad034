export const PRICE_ANSWERS = ``;
