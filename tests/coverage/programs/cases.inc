case 3:
	total += total > 5 ? 1 : 2;
	break;
