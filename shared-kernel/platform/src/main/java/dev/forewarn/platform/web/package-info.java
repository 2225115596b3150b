/** What all HTTP routes share: the key check, the body limit, problem answers and the OpenAPI document. */
@NullMarked
package dev.forewarn.platform.web;

import org.jspecify.annotations.NullMarked;
