#!/bin/sh
# Builds one table of a small shop's pipeline, with all that feeds it, and exits
# 1 if a cell is empty. Two of the steps below have a bug that empties a cell.
set -eu

raw_orders() { printf '%s\n' 1,tea,2,paid 2,jam,1,paid 2,jam,1,paid 3,tea,1,open; }
orders() { raw_orders | tr -d ' '; }
unique_orders() { orders | sort -u; }
paid_orders() { unique_orders | grep ',paid$'; }
order_count() { paid_orders | awk 'END { print "orders," NR }'; }

raw_prices() { printf '%s\n' TEA,3.50 JAM,4; }
prices() { raw_prices | tr A-Z a-z; }
# Bug: a price without a decimal point is lost.
prices_in_cents() { prices | awk -F, '{ print $1 "," ($2 ~ /\./ ? $2 * 100 : "") }'; }
order_lines() {
	{ prices_in_cents; paid_orders; } |
		awk -F, 'NF == 2 { price[$1] = $2 } NF == 4 { print $2 "," $3 "," price[$2] }'
}
revenue() { order_lines | awk -F, '{ print $1 "," ($3 == "" ? "" : $2 * $3) }'; }

raw_customers() { printf '%s\n' c1,34,north,c1@shop.example c2,16,south,c2@shop.example c3,51,south,C3@SHOP.EXAMPLE; }
customers() { raw_customers | sort; }
adult_customers() { customers | awk -F, '$2 >= 18'; }
regions() { adult_customers | cut -d, -f3 | sort -u; }
# Bug: an address in capitals is lost.
mailing_list() { adult_customers | awk -F, '{ print $1 "," ($4 ~ /@shop/ ? $4 : "") }'; }

newsletter() { mailing_list | sed 's/^/spring,/'; }
finance_report() { revenue; regions; }
dashboard() { order_count; regions; }

table=$("$1")
echo "$table"
! echo "$table" | grep -q ',$'
