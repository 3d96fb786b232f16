dist_man_MANS = %D%/libpgoview.3 %D%/pgoview.1
