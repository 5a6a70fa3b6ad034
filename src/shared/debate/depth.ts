import { z } from 'zod';
import { DEPTHS } from '../choices';

/** `quick` is one round. `standard` argues from what code gathered. In `deep`, researchers use tools first. */
export const depthSchema = z.enum(DEPTHS, 'The depth is quick, standard or deep');
export type Depth = z.infer<typeof depthSchema>;

/** Older sessions have none. */
export const depthOf = ({ depth }: { depth?: Depth | undefined }): Depth => depth ?? 'standard';
