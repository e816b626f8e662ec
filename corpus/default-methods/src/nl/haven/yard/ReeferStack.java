package nl.haven.yard;

import java.util.Optional;

class ReeferStack implements Stack {

    private final int[] tiers = new int[5];

    @Override
    public int size() {
        return top().orElse(0);
    }

    private Optional<Integer> top() {
        return isEmpty() ? Optional.empty() : Optional.of(tiers.length);
    }
}
