/** The short lists that records refer to. */
import type { Query } from "./request.ts";

export interface Table {
  what: string;
  path: string;
  query?: Query;
  /** No user can edit it, so it is kept between calls. */
  fixed?: true;
  /** Its standard entries have the same ids in every account, so they can stand in for it. */
  shared?: true;
  /** Its names decide no figure and no write. */
  decorative?: true;
}

const categories = (what: string, objectType: string): Table => ({
  what,
  path: "/Category",
  query: { objectType },
  shared: true,
});

export const TABLES = {
  units: { what: "unit", path: "/Unity", shared: true },
  countries: { what: "country", path: "/StaticCountry", fixed: true },
  payment_methods: { what: "payment method", path: "/PaymentMethod", decorative: true },
  cost_centres: { what: "cost centre", path: "/CostCentre", decorative: true },
  tags: { what: "tag", path: "/Tag" },
  users: { what: "user", path: "/SevUser" },
  contact_categories: categories("contact category", "Contact"),
  address_categories: categories("address category", "ContactAddress"),
  part_categories: categories("part category", "Part"),
  channel_keys: {
    what: "kind of contact detail",
    path: "/CommunicationWayKey",
    fixed: true,
    shared: true,
  },
} satisfies Record<string, Table>;
export type TableName = keyof typeof TABLES;
