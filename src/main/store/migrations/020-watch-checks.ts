export const WATCH_CHECKS = ``;
