import { fold } from "../../core/text.ts";
import { idKey, type Order } from "../paging.ts";

export const BY_NAME: Order<{ id: string; name: string }> = {
  key: ({ id, name }) => `${fold(name).replace(/[^a-z\d]+/g, "-").slice(0, 40)}!${idKey(id)}`,
};
