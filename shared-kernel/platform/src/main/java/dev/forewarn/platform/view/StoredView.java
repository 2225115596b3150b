package dev.forewarn.platform.view;

/** A view that keeps its rows in one {@link ViewStore}. */
public abstract class StoredView<T> implements View {

    protected final ViewFreshness freshness;
    protected final ViewStore<T> store;

    protected StoredView(ViewFreshness freshness, ViewStore<T> store) {
        this.freshness = freshness;
        this.store = store;
    }

    @Override
    public void clear() {
        store.clear();
    }
}
