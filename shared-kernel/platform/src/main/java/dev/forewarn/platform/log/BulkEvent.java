package dev.forewarn.platform.log;

/**
 * Marks a stored event that comes in large numbers, and that no other service waits for. Storing one does not wake the
 * log's followers, which take many at once at their next poll.
 */
public interface BulkEvent {}
