export const SPENDING = ``;
