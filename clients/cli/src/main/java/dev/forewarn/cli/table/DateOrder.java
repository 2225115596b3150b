package dev.forewarn.cli.table;

/** The order of day, month and year in a date that is all numbers. */
public enum DateOrder {
    DMY,
    MDY,
    YMD
}
