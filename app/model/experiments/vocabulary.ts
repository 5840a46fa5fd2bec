/** As much of JSON Schema as the experiment format uses. */
export interface JsonSchema {
  $ref?: string;
  anyOf?: JsonSchema[];
  allOf?: JsonSchema[];
  type?: string | string[];
  enum?: string[];
  description?: string;
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | boolean;
  definitions?: Record<string, JsonSchema>;
}

/** What an experiment file can say. */
export interface Vocabulary {
  schema: JsonSchema;
  kernels: { name: string; parameters: { name: string; declaration: string }[] }[];
}

/** Every form that the value at a path may take, the outer ones first. */
export function formsAt(root: JsonSchema, path: (string | number)[]): JsonSchema[] {
  const formsOf = (schema: JsonSchema | boolean | undefined): JsonSchema[] => {
    if (typeof schema !== 'object') return [];
    const inner = schema.$ref ? [root.definitions?.[schema.$ref.split('/')[2]]] : (schema.anyOf ?? schema.allOf ?? []);
    return [schema, ...inner.flatMap(formsOf)];
  };
  const childOf = ({ items, properties = {}, additionalProperties }: JsonSchema, key: string | number) =>
    typeof key === 'number' ? items : Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
  return path.reduce((forms, key) => forms.flatMap((form) => formsOf(childOf(form, key))), [root]);
}
