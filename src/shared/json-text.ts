/** `JSON.stringify` leaves these raw: DEL and the C1 controls, the marks that set a direction, and the line separators. */
const OBEYED = /[\u007f-\u009f\p{Bidi_Control}\u2028\u2029]/gu;

/** JSON that a terminal or an editor can't be made to obey, and that parses to the same value. */
export function jsonText(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    OBEYED,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
