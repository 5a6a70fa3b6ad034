import { typedLayout } from '../typed/table';
import { meaningOf } from '../typed/words';

export const handTyped = typedLayout('Hand-typed table', (line) => meaningOf(line.text('type')));
