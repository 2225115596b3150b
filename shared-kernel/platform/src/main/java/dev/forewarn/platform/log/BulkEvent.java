package dev.forewarn.platform.log;

/**
 * An event that comes in floods, and that no other service waits for. The log's followers find it at their next poll,
 * together with the rest of its flood.
 */
public interface BulkEvent {}
