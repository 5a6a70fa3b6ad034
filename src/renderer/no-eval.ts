import { z } from 'zod';

// zod would otherwise try `new Function`, which the page's content security policy forbids.
z.config({ jitless: true });
