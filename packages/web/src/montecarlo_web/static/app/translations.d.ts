/** For start.js: its phrases in each language of the site, by the language's tag. */
declare const TRANSLATIONS: Record<string, Record<string, string>>;
