import java.time.LocalDateTime;

/** Serves a few requests, each of which overflows, and logs as an application would. */
public class Shop {
    static class Order {
        Customer customer;

        @Override
        public int hashCode() {
            return 31 * customer.hashCode();
        }
    }

    static class Customer {
        Order lastOrder;

        @Override
        public int hashCode() {
            return 17 + lastOrder.hashCode();
        }
    }

    public static void main(String[] args) {
        Order order = new Order();
        order.customer = new Customer();
        order.customer.lastOrder = order;
        for (int request = 1; request <= 3; request++) {
            System.err.println(LocalDateTime.now() + " INFO [main] Shop - request " + request);
            try {
                order.hashCode();
            } catch (StackOverflowError e) {
                System.err.println(LocalDateTime.now() + " ERROR [main] Shop - no order for ann@example.com");
                e.printStackTrace();
            }
        }
    }
}
