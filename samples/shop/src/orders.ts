export interface Order {
  id: number;
  customer: string;
  totalCents: number;
}

const orders: Order[] = [];

export function listOrders(customer: string): Order[] {
  return orders.filter((order) => order.customer === customer);
}
