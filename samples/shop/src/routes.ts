import { listOrders } from "./orders";

export const routes = {
  "GET /orders": (customer: string): string => JSON.stringify(listOrders(customer)),
};
