/** The environment in which a child process's clock starts at that time, and runs on from there. */
export const clockAt = (now: string) => ({
  NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(
    `const real = Date.now; Date.now = () => real() + ${Date.parse(now) - Date.now()};`,
  )}`,
});
