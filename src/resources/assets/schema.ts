import { type GenericSchema, getDotPath, type InferOutput, safeParse } from 'valibot'

/** For loaders: returns a file's data as the schema reads it, or throws with the first field that does not fit. */
export function parseAs<Schema extends GenericSchema>(
  what: string,
  schema: Schema,
  data: unknown,
): InferOutput<Schema> {
  const result = safeParse(schema, data, { abortEarly: true })
  if (result.success) return result.output
  const [issue] = result.issues
  throw new Error(`It is not ${what}. At ${getDotPath(issue) ?? 'the top'}: ${issue.message.slice(0, 200)}.`)
}
