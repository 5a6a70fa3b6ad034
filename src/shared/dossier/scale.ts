import { z } from 'zod';

/** How a value is written and which figures may be compared with it. Percentages are in points. */
export const scaleSchema = z.enum(['price', 'percent', 'number', 'multiple', 'amount', 'count', 'bars']);
export type Scale = z.infer<typeof scaleSchema>;
