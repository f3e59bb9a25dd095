/** The part of JSON Schema that tool inputs use. */
export type JsonSchema = {
  type?: string;
  description?: string;
  enum?: string[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  additionalProperties?: false | JsonSchema;
};

export type ObjectSchema = JsonSchema & { type: "object" };
