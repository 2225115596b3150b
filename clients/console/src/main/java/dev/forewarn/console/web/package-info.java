/** What all pages share: the request's context, the sign-in check, form binding, error pages, links and formatting. */
@NullMarked
package dev.forewarn.console.web;

import org.jspecify.annotations.NullMarked;
