// Schemas of all data that the main process receives from the renderer or reads from its stored files.
import * as z from 'zod/mini';
import type { MainRequests } from '../shared/app/bridge';
import { COMMAND_IDS } from '../shared/app/commands';

const stringSchema = z.string();
const bytesSchema = z.instanceof(Uint8Array);
const fileFilterSchema = z.object({ name: stringSchema, extensions: z.array(stringSchema) });
const fileReferenceSchema = z.object({
  id: stringSchema,
  name: stringSchema,
  folder: z.optional(stringSchema),
});

export const DRAFT_SCHEMA = z.object({
  name: stringSchema,
  text: stringSchema,
  onDisk: z.optional(stringSchema),
  file: z.optional(fileReferenceSchema),
});

export const PREFERENCES_SCHEMA = z.object({
  recent: z.array(stringSchema),
  folder: z.optional(stringSchema),
  bounds: z.optional(z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() })),
  maximised: z.optional(z.boolean()),
});

export type Preferences = z.infer<typeof PREFERENCES_SCHEMA>;

export const REQUEST_ARGUMENT_SCHEMAS = {
  pickFile: z.tuple([z.array(fileFilterSchema)]),
  exportFile: z.tuple([
    stringSchema,
    z.union([stringSchema, bytesSchema]),
    z.optional(z.array(fileFilterSchema)),
  ]),
  exportPdf: z.tuple([stringSchema, stringSchema]),
  chooseDocument: z.tuple([z.array(fileFilterSchema)]),
  chooseDestination: z.tuple([stringSchema, fileFilterSchema]),
  allowDroppedFile: z.tuple([stringSchema]),
  readFile: z.tuple([stringSchema]),
  writeFile: z.tuple([stringSchema, bytesSchema]),
  getFileVersion: z.tuple([stringSchema]),
  getRecentFiles: z.tuple([]),
  setRecentFiles: z.tuple([z.array(stringSchema)]),
  storeDraft: z.tuple([z.optional(DRAFT_SCHEMA)]),
  launch: z.tuple([]),
  setWindowState: z.tuple([
    z.object({ title: stringSchema, edited: z.boolean(), file: z.optional(fileReferenceSchema) }),
  ]),
  setMenuState: z.tuple([
    z.object({
      recent: z.array(fileReferenceSchema),
      examples: z.array(stringSchema),
      checkedCommands: z.array(z.enum(COMMAND_IDS)),
    }),
  ]),
  runNativeEdit: z.tuple([z.enum(['undo', 'redo', 'selectAll'])]),
  close: z.tuple([]),
} satisfies { [Name in keyof MainRequests]: z.ZodMiniType<Partial<Parameters<MainRequests[Name]>>> };
